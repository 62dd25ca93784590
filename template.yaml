AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: The cfn-lists macro, which maps, splices and exports lists in CloudFormation templates

Parameters:
  MacroName:
    Type: String
    Default: ListExtensions
    AllowedPattern: "[A-Za-z0-9][A-Za-z0-9_-]*"
    Description: The name that templates give in Transform. It must be unique in the account and region.
  Architecture:
    Type: String
    Default: x86_64
    AllowedValues: [x86_64, arm64]
    Description: Give the same value to sam build and sam deploy.
  LogRetentionDays:
    Type: Number
    Default: 30
    AllowedValues: [1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653]

Resources:
  Macro:
    Type: AWS::CloudFormation::Macro
    Properties:
      Name: !Ref MacroName
      Description: Maps, splices and exports lists
      FunctionName: !GetAtt Function.Arn

  Function:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties:
        Binary: cfn-lists-lambda
    Properties:
      Description: !Sub Expands templates for the CloudFormation macro ${MacroName}
      CodeUri: .
      Handler: bootstrap
      Runtime: provided.al2023
      Architectures: [!Ref Architecture]
      MemorySize: 128
      Timeout: 30
      Environment:
        Variables:
          # glibc's caches of small blocks keep it from freeing the heap, so one request's memory would add to the
          # next's. The thresholds keep an ordinary request from giving its heap back and asking for it again.
          GLIBC_TUNABLES: glibc.malloc.tcache_count=0:glibc.malloc.mxfast=0:glibc.malloc.mmap_threshold=2097152:glibc.malloc.trim_threshold=16777216
      Role: !GetAtt Role.Arn
      LoggingConfig:
        LogGroup: !Ref LogGroup
        LogFormat: JSON

  LogGroup:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /aws/lambda/${AWS::StackName}
      RetentionInDays: !Ref LogRetentionDays

  Role:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: lambda.amazonaws.com}
            Action: sts:AssumeRole
      Policies:
        - PolicyName: WriteLogs
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: ["logs:CreateLogStream", "logs:PutLogEvents"]
                Resource: !GetAtt LogGroup.Arn

Outputs:
  MacroName:
    Description: The name to give in a template's Transform section
    Value: !Ref MacroName
  FunctionArn:
    Description: Whoever deploys a template that uses the macro needs lambda:InvokeFunction on this
    Value: !GetAtt Function.Arn
  LogGroupName:
    Value: !Ref LogGroup
