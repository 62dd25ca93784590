Description: Smoke test of the ListExtensions macro

Parameters:
  Colours:
    Type: CommaDelimitedList
    Default: red,green,blue

Conditions:
  IsNamed: !Not [!Equals [!Ref AWS::StackName, ""]]
  ListExtensionsPinNever: !Equals [!Ref AWS::StackName, ""]
  ListExtensionsPinBroken: !Not [!Equals [!Join [",", !Ref Colours], "red,green,blue"]]

Resources:
  ColourRed:
    Type: AWS::SSM::Parameter
    Properties:
      Name: !Sub /${AWS::StackName}/colour/red
      Type: String
      Value: 0:red

  ColourGreen:
    Type: AWS::SSM::Parameter
    Properties:
      Name: !Sub /${AWS::StackName}/colour/green
      Type: String
      Value: 1:green

  ColourBlue:
    Type: AWS::SSM::Parameter
    Properties:
      Name: !Sub /${AWS::StackName}/colour/blue
      Type: String
      Value: 2:blue

  ListExtensionsPinColoursChangedSoExpandTheOriginalTemplateAgain:
    Type: AWS::CloudFormation::WaitConditionHandle
    Condition: ListExtensionsPinNever

  ListExtensionsPin:
    Type: AWS::CloudFormation::WaitCondition
    Condition: ListExtensionsPinBroken
    Metadata:
      cfn-lint:
        config:
          ignore_checks:
            - W1001
    Properties:
      Handle: !Ref ListExtensionsPinColoursChangedSoExpandTheOriginalTemplateAgain
      Timeout: "1"

Outputs:
  Given:
    Value: !Join ["+", !Ref Colours]
  Green:
    Value: !GetAtt ColourGreen.Value
  All:
    Value: !Join
      - ","
      - - !GetAtt ColourRed.Value
        - !GetAtt ColourGreen.Value
        - !GetAtt ColourBlue.Value
  Spliced:
    Value: !Join
      - "-"
      - - start
        - !If [IsNamed, one, !Ref AWS::NoValue]
        - !If [IsNamed, two, !Ref AWS::NoValue]
        - end
