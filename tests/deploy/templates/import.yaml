Transform: ListExtensions
Resources:
  Second:
    Type: AWS::SSM::Parameter
    Properties:
      Name: /import/second
      Type: String
      Value: !Select [1, !ImportValue subnets]
  FirstTwo:
    Map:
      subnet: {"Fn::Take": [2, !ImportValue subnets]}
    MapOptions: {Key: !Ref "subnet::Index"}
    Type: AWS::SSM::Parameter
    Properties:
      Name: !Sub /import/subnet-${subnet::Index}
      Type: String
      Value: !Ref subnet
  Policy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: ec2:CreateNetworkInterface
            Resource:
              Fn::Map:
                - !Sub arn:aws:ec2:*:*:subnet/${subnet}
                - subnet: !ImportValue subnets
            Condition:
              StringEquals:
                ec2:SubnetID: {"Fn::ImportList": subnets}
